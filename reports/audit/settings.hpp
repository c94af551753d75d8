#pragma once

#include <string>

#include "reports/audit/audit.hpp"
#include "reports/render/page.hpp"

namespace emden {

/// A few sentences of Markdown on what was inferred or left open, and on how much depends on it.
/// Empty if the paper's file lists no candidates.
[[nodiscard]] std::string open_settings_caveat(const Audit& audit);

/// Each setting as stated, assumed or inferred, and the effect of each other candidate.
void add_settings(Page& page, const Audit& audit);

}  // namespace emden
