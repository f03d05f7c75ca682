"""The ways to answer a question about draws. evaluate.py picks one."""
