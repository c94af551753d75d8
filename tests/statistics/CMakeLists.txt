emden_tests(statistics USES emden_statistics)
