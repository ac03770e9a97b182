"""`python -m noughts` is the `noughts` command."""

from noughts.cli import main

if __name__ == "__main__":
    main()
