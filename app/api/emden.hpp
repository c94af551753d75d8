#pragma once

// emden's public interface. docs/library.md is its guide.

#include <pagmo/algorithm.hpp>
#include <pagmo/problem.hpp>

#include "app/api/loss.hpp"
#include "app/api/pagmo_problem.hpp"
#include "app/api/reproduce.hpp"
#include "problems/files/registry.hpp"
#include "reports/report.hpp"
#include "solvers/optimizers/global/pagmo_stage.hpp"
#include "suite/run/execute.hpp"
#include "suite/run/load_study.hpp"
#include "suite/run/verify.hpp"
#include "suite/solve/solve.hpp"
#include "suite/solve/solve_json.hpp"
#include "suite/study/plan.hpp"
