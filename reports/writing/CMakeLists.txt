emden_module(writing PUBLIC emden_core PRIVATE emden_process)
