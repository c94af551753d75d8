#pragma once

#include <string>

#include "reports/render/page.hpp"
#include "suite/store/results.hpp"

namespace emden {

struct ReproductionFindings {
  std::string summary;  ///< Plain text.
  /// The printed weights give the expected figures, and no problem's largest median error is
  /// more than 3 times the published one.
  bool passed = false;
};

/// Sets the runs beside the two papers' tables.
ReproductionFindings add_reproduction(Page& page, const Results& results);

}  // namespace emden
