emden_tests(track USES emden_tracking emden_test_support)
