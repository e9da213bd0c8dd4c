def typed(machine, keys):
    """Type at the prompt, and return all that is shown until it wants more."""
    machine.type(keys)
    output = ""
    while True:
        result = machine.run(60)
        output += result.output
        if result.stop in ("input", "limit"):
            return output
