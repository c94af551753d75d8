emden_tests(core USES emden_core)
