emden_module(whole PUBLIC emden_model PRIVATE emden_least_squares)
