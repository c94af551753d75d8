emden_tests(writing USES emden_writing)
