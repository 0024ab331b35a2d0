"""What `scripts/write_fixture.py` puts into the stored site. Import these once Django is set up."""
