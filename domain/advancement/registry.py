RULES = {}
def option_fields(rule, rules): return ()
