emden_module(global PUBLIC emden_objective PRIVATE Pagmo::pagmo)
