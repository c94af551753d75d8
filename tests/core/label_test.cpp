#include "core/label.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"

namespace emden {
namespace {

TEST(Label, EverySpellingHasOneText) {
  for (const char* typed :
       {"p[eps=1/8 k=2 * a]", " p [ eps = 1/8, k=2 * a; ] ", "p[eps=1/8\tk=2 * a]"})
    EXPECT_EQ(Label(typed).text(), "p[eps=1/8 k=2 * a]");
}

TEST(Label, AGlobOrAnUnfinishedListIsPartOfTheName) {
  for (const char* typed : {"ho-nsdm-[12]", "p[eps=1", "p[a b=1]"}) {
    EXPECT_EQ(Label(typed).name.text, typed);
    EXPECT_THAT(Label(typed).settings, testing::IsEmpty());
  }
}

TEST(WholeNumber, TakesTheUsualSpellingsAndRefusesTheAmbiguous) {
  for (const char* typed : {"100000", "100_000", "1e5"})
    EXPECT_EQ(read_whole_number(typed, "n", 0, INT64_MAX), 100'000);
  for (const char* typed : {"100.000", "100,000", "1.5", "-1", "1e16", ""})
    EXPECT_THROW((void)read_whole_number(typed, "n", 0, INT64_MAX), InputError) << typed;
}

}  // namespace
}  // namespace emden
