emden_module(local PUBLIC emden_objective PRIVATE NLopt::nlopt)
