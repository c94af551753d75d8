#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/csv.hpp"

namespace emden {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

CsvTable table_of(std::string_view text) {
  return {text, "t.csv",
          [](const std::string& heading) { return heading == "x" || heading == "min"; }};
}

std::vector<double> numbers_in(std::string_view text) {
  const CsvTable table = table_of(text);
  std::vector<double> numbers;
  for (const CsvTable::Row& row : table.rows())
    for (std::size_t column = 0; column < 2; ++column)
      numbers.push_back(table.number(row, column).value_or(CsvTable::Number{-1, 0, ""}).value);
  return numbers;
}

TEST(Csv, ReadsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"x,min\n0.5,1.25e-3\n1,\n", "\xEF\xBB\xBFx,min\r\n0.5,1.25E-03\r\n1,-\r\n\r\n",
        "x;min\n0,5;1,25e-3\n1;", "Table 2. Errors\n\nx\tmin\n0.5\t1.25 × 10⁻³\n\n1\t–\n",
        "\"x\" , \"min\"\n\"0,5\", \"0,00125\"\n1,\n",
        "Errors of 5\" by x\nx  min\n0.5 1.25 × 10−3\n1 -\n",
        "The min and max by x and min\nx,min\n0.5,1.25e-3\n1,\n",
        "x,min,\n 0.5 ,1.25e−3,\n1,,\n"}) {
    EXPECT_THAT(numbers_in(text), ElementsAre(0.5, 1.25e-3, 1, -1)) << text;
  }
}

TEST(Csv, KnowsHowFarANumberWasRounded) {
  const CsvTable table = table_of("x,min\n0.250,1.2e-5\n");
  const auto rounding = [&](std::size_t column) {
    return table.number(table.rows()[0], column).value_or(CsvTable::Number{}).rounding;
  };
  EXPECT_DOUBLE_EQ(rounding(0), 5e-4);
  EXPECT_DOUBLE_EQ(rounding(1), 5e-7);
}

TEST(Csv, NamesTheLineOfAFault) {
  for (const char* text : {"x,min\n0,1\n1,abc\n", "x,min\n0,1\n1,2,3\n", "x,min\n0,1\n1\n",
                           "x,min\n0,1\n1,1e999\n", "x,min\n0,1\n#REF!,1\n"}) {
    EXPECT_THAT([&] { static_cast<void>(numbers_in(text)); },
                testing::ThrowsMessage<InputError>(HasSubstr("t.csv:3")))
        << text;
  }
}

}  // namespace
}  // namespace emden
