#pragma once

#include <string>
#include <vector>

#include "problems/files/problem.hpp"

namespace emden {

// Values as they are typed after an option. These throw InputError.

/// An expression such as pi/2. `place` stands for it in a message.
[[nodiscard]] double typed_number(const std::string& text, const std::string& place,
                                  const std::vector<std::pair<std::string, double>>& parameters);

/// NAME=VALUE, which followed `option`. `form` shows how to write it.
[[nodiscard]] std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                                   const std::string& typed,
                                                                   const std::string& form);

/// The options --set NAME=VALUE and --set NAME=A,B,C.
struct TypedSettings {
  explicit TypedSettings(const std::vector<std::string>& assignments);

  ParameterValues values;  ///< Of a list, its first.
  std::vector<std::pair<std::string, std::vector<std::string>>> lists;
};

}  // namespace emden
