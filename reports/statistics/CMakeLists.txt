emden_module(statistics PUBLIC emden_core PRIVATE Boost::headers)
