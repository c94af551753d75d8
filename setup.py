"""Lets pip build the extension with CMake. pyproject.toml describes the package."""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        tree = Path(self.build_temp)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
        self.spawn([
            "cmake", "-S", str(ROOT), "-B", str(tree), "-DEMDEN_PYTHON=ON", "-DEMDEN_TESTS=OFF",
            "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0",
            f"-DPython_EXECUTABLE={sys.executable}",
        ])
        self.spawn(["cmake", "--build", str(tree), "--target", "emden_python", "--parallel", jobs])
        target = Path(self.get_ext_fullpath(extension.name))
        target.parent.mkdir(parents=True, exist_ok=True)
        self.copy_file(str(tree / "python" / "emden" / target.name), str(target))


setup(
    version=re.findall(r"project\(emden VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("emden._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
)
