emden_tests(model LABEL reproduction USES emden_model hwy::hwy Boost::headers)
