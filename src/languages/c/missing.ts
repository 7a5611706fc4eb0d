import { type Missing, oneOf } from "../missing.js";

export const missing: Missing = {
  libraries: oneOf(
    `alloc allegro\\d? armadillo boost cairo catch2? cblas check cJSON cmocka conio criterion cs50 cuda\\w* CUnit curl curses
  cxxopts dir direct doctest dos Eigen eigen3 ext ffi fftw3 fmt GL GLFW glib glm GLUT gmock gmp(xx)? graphics gsl gtest gtk
  intrin io jansson json lapacke linux mach mem mpfr mpi mysql ncurses nlohmann omp opencv2? OpenGL openssl pcre2? png
  Python Q[A-Z]\\w+ Qt\\w* raylib readline SDL\\w* SFML sodium spdlog sqlite3 sys tbb unity uuid uv vld winsock2? X11 yaml zlib`,
    "[./]",
  ),
  names: [
    /undefined reference to .(.+?)['’]/,
    /has no member(?: named)? .(\w+)/,
    /.(\w+). (?:was not declared|does not name a type|is not a member|undeclared|is not defined)/,
    /unknown type name .(.+?)['’]/,
  ],
  // A student's header can spoil even a driver's syntax.
  isBroken: () => false,
};
