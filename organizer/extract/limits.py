"""What one file may cost. Each limit is well above what a real book needs."""

MEGABYTE = 1024 * 1024

# Bytes on disk. A scanned textbook comes to a few hundred megabytes.
LARGEST_FILE = 512 * MEGABYTE
# Bytes of markup inside a zipped format. Pictures do not count.
LARGEST_UNPACKED = 256 * MEGABYTE
# Files read from one archive or mailbox, and how many archives or messages may lie one inside the other.
MOST_MEMBERS, DEEPEST_MEMBER = 2000, 3
# Characters kept. War and Peace has 3.2 million.
LONGEST_TEXT = 10_000_000
# Elements within elements. Browsers stop at 512, and the cost of parsing grows with the square of the depth.
DEEPEST_MARKUP = 10_000
# A PDF of 5,000 pages takes about 15 seconds.
SECONDS_PER_FILE = 120
# Bytes. Room for the largest file, a copy of it, and a parser's tree.
MEMORY_PER_WORKER = 4096 * MEGABYTE
