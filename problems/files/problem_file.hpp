#pragma once

#include <memory>

#include "problems/files/data_file.hpp"
#include "problems/files/known_solution.hpp"
#include "problems/files/problem.hpp"
#include "problems/language/vocabulary.hpp"

namespace emden {

/// A problem file that has been parsed. It gives the problem for any values of its parameters.
class ProblemFile {
 public:
  /// These are the two halves of `parse_problem`, and throw InputError.
  ProblemFile(std::string_view text, const std::string& file_name,
              Reading reading = Reading::strict);
  [[nodiscard]] Problem problem(const ParameterValues& values = {}) const;
  /// With these numbers in place of any of those values.
  [[nodiscard]] Problem problem(ParameterValues values, const Assignments& numbers) const;

  /// Its number in the statement.
  [[nodiscard]] int parameter_number(const std::string& typed) const;

 private:
  [[nodiscard]] std::shared_ptr<const Statement> replaced(const ParameterValues& values) const;

  Problem heading_;  // the parts that no parameter changes
  Vocabulary names_;
  std::shared_ptr<const Statement> statement_;
  KnownStatement known_;
  std::optional<DataFile> data_;
  Position divisors_at_;
};

}  // namespace emden
