emden_module(chain PUBLIC emden_objective PRIVATE emden_global emden_local)
