emden_module(problem PUBLIC emden_system)
