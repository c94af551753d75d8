#pragma once

// emden's public interface. docs/library.md is its guide.

#include <pagmo/algorithm.hpp>
#include <pagmo/problem.hpp>

#include "reports/report.hpp"
#include "solvers/global/pagmo_stage.hpp"
#include "suite/api/loss.hpp"
#include "suite/api/pagmo_problem.hpp"
#include "suite/problem/registry.hpp"
#include "suite/run/execute.hpp"
#include "suite/run/plan.hpp"
#include "suite/run/study_file.hpp"
#include "suite/run/verify.hpp"
#include "suite/solve/solve.hpp"
