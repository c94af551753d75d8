emden_module(process PUBLIC emden_core)
