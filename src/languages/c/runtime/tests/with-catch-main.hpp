// Catch2 brings more than doctest does.
#include "with-main.hpp"
#include <random>
#include <regex>
