/* A t-test that stays valid however often it looks: whenever the sampling stops, and for whatever reason, the
 * chance that a true mean of zero ever showed a p of at most α is at most α. It is the Gaussian-mixture test
 * of Wang and Ramdas (arXiv 2310.03722), for independent differences of unknown variance. */
#pragma once

/* The two-sided p of `count` differences whose mean lies `t` standard errors from zero. `t` may be infinite,
 * and `count` need not be whole. */
double br_sequential_p(double t, double count);

/* The least t whose p is at most `level`; infinite when `count` differences are too few for any. */
double br_sequential_critical(double level, double count);
