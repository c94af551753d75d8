emden_tests(problem USES emden_model)
