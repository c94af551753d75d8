emden_module(api PUBLIC emden_run emden_reports emden_global PRIVATE Pagmo::pagmo)
