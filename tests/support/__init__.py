"""What tests and benchmarks share.

Only `database` knows the bot's tables, only `screens` its buttons' data, and only `world` how it is started.
"""
