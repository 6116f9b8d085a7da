"""What pip calls to build the package (PEP 517). It needs nothing from an index: CMake does the work.

CMAKE_ARGS in the environment adds options.
"""

import base64
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION, SUMMARY = re.findall(r'project\(\w+ VERSION (\S+).*?DESCRIPTION "(.*?)"',
                              (ROOT / "CMakeLists.txt").read_text(), re.DOTALL)[0]
STEM = f"sdlrender-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: sdlrender
Version: {VERSION}
Summary: {SUMMARY}
Requires-Python: >=3.10
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""


def build_package(folder: Path) -> None:
    options = [f"-DSDLRENDER_PYTHON={sys.executable}", "-DSDLRENDER_PYTHON_PACKAGE=ON", "-DSDLRENDER_TESTS=OFF",
               "-DSDLRENDER_INSTALL=OFF", "-DCMAKE_BUILD_WITH_INSTALL_RPATH=ON",
               "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON"]
    if shutil.which("ccache"):
        options.append("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
    options += shlex.split(os.environ.get("CMAKE_ARGS", ""))
    environment = {**os.environ, "CCACHE_BASEDIR": str(ROOT), "CCACHE_NOHASHDIR": "1"}
    if subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja", *options], env=environment).returncode != 0:
        sys.exit("Building needs pybind11-dev, python3-dev and the Debian packages in scripts/packages.txt.")
    subprocess.run(["cmake", "--build", folder, "--parallel", str(len(os.sched_getaffinity(0))),
                    "--target", "sdlrender_python"], env=environment, check=True)


def record_line(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    # At the same depth as the scripts' build folder, so that the compiler cache serves both.
    with tempfile.TemporaryDirectory(prefix="build-wheel-", dir=ROOT) as folder:
        build_package(Path(folder))
        top = Path(folder, "python")
        files = {str(path.relative_to(top)): path.read_bytes()
                 for path in [*top.glob("sdlrender/*.*"), *top.glob("sdlrender/modules/*")]}

    abi = "cp" + sysconfig.get_config_var("SOABI").split("-")[1]
    tag = f"cp{sys.version_info.major}{sys.version_info.minor}-{abi}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    info = f"{STEM}.dist-info"
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: sdlrender\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    wheel_name = f"{STEM}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, contents in [*files.items(), (f"{info}/RECORD", record.encode())]:
            wheel.writestr(name, contents)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """Of the last commit."""
    name = f"{STEM}.tar.gz"
    subprocess.run(["git", "archive", f"--prefix={STEM}/", f"--add-virtual-file={STEM}/PKG-INFO:{METADATA}",
                    "--output", Path(sdist_directory, name).resolve(), "HEAD"], cwd=ROOT, check=True)
    return name
