find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
emden_module(expr PUBLIC emden_core PRIVATE hwy::hwy PkgConfig::utf8proc Boost::headers)
