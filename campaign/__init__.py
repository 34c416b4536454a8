"""What a table remembers and may do.

An action is a plain function whose first argument is a `Table`. It runs inside one transaction,
decides who may do and know what, and returns frozen values that hold only what its caller may see.
"""
