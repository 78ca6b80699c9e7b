"""What a document is: its title, authors, date, issuer, kind and language."""
