# Your policy for chapter 28. Edit it, and run the cell under "Your own policy" again.
version: 1

tools:
  read_text_file: {} # allowed, and what it returns is untrusted
  write_file:
    authority: [path] # once anything untrusted has been read, the path must come from the user

outcomes:
  untrusted-authority: deny # in place of ask
