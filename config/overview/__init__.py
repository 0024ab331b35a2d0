"""The staff's first page: what the site still lacks, and what needs their attention."""
