#include "reports/audit/notes.hpp"

namespace emden {

void add_rule(Page& page) {
  page.heading(2, "How a cell is judged");
  page.say(
      "A published cell is a statistic of 30 random runs, so an exact match is not to be expected. "
      "The question is whether another 30-run study of ours could plausibly have given it. "
      "From our runs we simulate 1,000 such studies, and take the central 95% of the statistic as "
      "its prediction interval.");
  page.table({{"Mark", "Verdict", "Rule"},
              {{"ours ≈ published", "agrees", "The published value is inside the interval."},
               {"ours < published", "better", "It is above the interval."},
               {"ours > published", "worse", "It is below the interval."},
               {"ours ? published", "misprinted",
                "The paper contradicts it; see the errata. Our runs play no part in this."}}});
  page.list({
      "A simulated run is equally likely to fall into any gap between the runs so far (Hill's "
      "rule). For minima and medians this is a rank rule that holds for any distribution. "
      "For example, with 30 runs of ours, we are better if about five or more of them lie below "
      "the published minimum.",
      "Ranks alone can never show that our minimum is worse, since another study beats it half the "
      "time. So errors are taken to be uniform between 0 and our least, "
      "which makes us worse if the published minimum is about 40 times smaller. Above our largest "
      "error, a Pareto tail is fitted to the top fifth of the runs.",
      "Even between identical methods, about 1 cell in 20 would differ. Neighbouring cells come "
      "from the same runs, so they tend to differ together. "
      "\"Agrees\" means only that these runs cannot tell the two apart: the intervals of minima, "
      "means and STDs are wide.",
      "[tables/cells.csv](tables/cells.csv) has every cell with its interval. Quartiles are "
      "MATLAB's, SIR is (Q3 - Q1)/2, and STD divides by n - 1. A failed run counts with an "
      "infinite error.",
  });
}

void add_settings(Page& page) {
  page.heading(2, "Stated and assumed settings");
  page.table(
      {{"Setting", "Paper 1", "Paper 2"},
       {{"Activation", "stated: Gudermannian", "stated: log-sigmoid"},
        {"Neurons", "assumed: 10, as in paper 2", "stated: 10, in the printed networks"},
        {"Loss", "stated: equations 16, 18 and 20", "stated: equations 15, 17 and 19"},
        {"Grid step", "assumed: 0.1, as in its table", "assumed: 0.05, as in its tables"},
        {"Bounds on the weights", "assumed: [-20, 20], as in paper 2",
         "assumed: [-20, 20], from the printed weights"},
        {"Range of the global search", "assumed: [-1, 1], chosen after seeing results",
         "assumed: [-1, 1], chosen after seeing results"},
        {"Global stage",
         "stated: GA with uniform selection, heuristic crossover, adaptive feasible mutation and "
         "elitism",
         "stated: PSO"},
        {"Its population and generations", "stated: 240 and 75",
         "assumed: 240 and 75, as in paper 1"},
        {"Its other settings",
         "stated: MATLAB's defaults; assumed: our version of its operators is close to them",
         "assumed: pagmo's defaults"},
        {"Local stage",
         "stated: fmincon's active-set method; assumed: NLopt's SLSQP is close to it",
         "stated: SQP; assumed: NLopt's SLSQP"},
        {"Its limits",
         "stated: 1,200 iterations, 260,000 evaluations, loss 1e-20, step 1e-20, change 1e-19",
         "assumed: as in paper 1"},
        {"Gradients", "assumed: forward differences, MATLAB's default", "assumed: the same"},
        {"Indices", "stated: MAD, TIC and ENSE; assumed: on the table's points",
         "stated: VAF and MSE; assumed: EVAF is 100 - VAF, on the table's points"},
        {"Runs", "stated: 30", "stated: 30"}}});
}

void add_errata(Page& page) {
  page.heading(2, "Errata");
  page.say("Paper 1:");
  page.list({
      "Equation 9 has the plain residual, but equations 16, 18 and 20 multiply it by a power of x. "
      "We use those.",
      "Table 2, problem 3: the mean drops tenfold at x = 0.5 and the SIR at x = 0.4, while their "
      "digits run on smoothly. We mark the 13 cells from the drops on as misprinted. The wrong "
      "exponents may instead be those before the drops.",
      "Table 3: the columns Iterations and Time are swapped, for the \"time\" is 1505 with an STD "
      "of 0. We mark those 12 cells as misprinted. "
      "Besides, 1,505 iterations exceed the stated 75 + 1,200, and the stated settings do not "
      "explain 162,000 to 185,000 evaluations.",
      "The text gives a TIC of 1e-8 to 1e-10 beside a MAD of 1e-4 to 1e-6. By equations 11 and 12 "
      "both cannot hold.",
  });
  page.say("Paper 2:");
  page.list({
      "The paper's d²/dm² u(m/2) must mean u'' evaluated at m/2. With the chain rule, the stated "
      "solution does not satisfy the equation.",
      "The problems have infinitely many solutions. The equation sets y''(t) from y(2t), so y can "
      "be chosen almost freely on [1/2, 1]. Only the analytic solution, 1 + x⁴, is unique, and "
      "errors are measured against it.",
      "Equation 10 has z(φm) where equations 15, 17 and 19 have z(m). We use z(m). The n-th "
      "derivative in equation 8 is wrong, and the MSE of equation 13 lacks its 1/n.",
      "Equation 22, the network printed for case 3, is not a solution.",
      "Tables 1 to 3: 34 of the 63 STD cells are impossible, because a mean and a median never "
      "differ by more than the STD. We mark them as misprinted. One of them is printed as "
      "\".4478e-2\".",
      "Table 4: the 9 cells headed Minimum are far above the best values that the text gives. We "
      "mark them as misprinted. They may be means.",
      "EVAF is never defined, and its scale is not stated.",
  });
}

}  // namespace emden
