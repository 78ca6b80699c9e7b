"""The Organize page: reviewing and editing the plan."""
