emden_module(objective PUBLIC emden_core)
