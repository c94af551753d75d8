add_test(NAME Slurm.RunsAStudyOnARealCluster
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm_test $<TARGET_FILE:emden_cli>)
set_tests_properties(Slurm.RunsAStudyOnARealCluster PROPERTIES LABELS slurm SKIP_RETURN_CODE 77
                     TIMEOUT 300)
