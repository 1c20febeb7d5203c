"""Each function here with `@click.command` is a command of `ludogen`.

It returns its exit code, or nothing for 0, and leaves its errors to `errors.report`. Help and shell completion load all
these modules, so they import the other packages only inside their functions.
"""
