"""Local copies of the feed, and of the files that its rows name. See docs/feeds.md.

cache          the way in: an address becomes a local file, named by its content
addresses      where a file is: a path, a web address, or a location such as s3://bucket/key
download       one HTTP download
connection     its connection, with limits on bytes and time
guard          which hosts a stranger's feed may make this machine connect to
silent_hosts   giving up on a host that does not answer
"""
