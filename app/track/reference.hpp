#pragma once

namespace emden {

/// The fixed work that all tracked times are divided by. Changing it would falsify every history.
double reference_workload();

}  // namespace emden
