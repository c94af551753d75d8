emden_module(solve PUBLIC emden_whole emden_chain)
