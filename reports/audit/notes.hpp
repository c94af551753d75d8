#pragma once

#include "reports/render/page.hpp"

// The sections of the reproduction report that do not depend on the runs.
namespace emden {

void add_rule(Page& page);
void add_settings(Page& page);
void add_errata(Page& page);

}  // namespace emden
