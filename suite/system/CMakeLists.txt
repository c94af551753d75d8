emden_module(system PUBLIC emden_expr)
