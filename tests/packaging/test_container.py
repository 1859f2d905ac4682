"""No Docker engine runs here, so the image's build steps run in a plain shell."""

import re
import shutil

from tests.support.outside import EXAMPLE, LEFTOVERS, ROOT, Shell, copy_checkout


def test_the_build_steps_install_a_plugin_with_its_dependencies(tmp_path, pins):
    shell, dockerfile = Shell(tmp_path, pins), (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
    extra = shutil.copytree(ROOT / "deploy/plugins", copy_checkout(shell.folder) / "extra")
    steps = "\n".join(f"({each})" for each in re.findall(r"(?m)^RUN (uv .*)", dockerfile))
    listing = f"{steps}\n$UV_PROJECT_ENVIRONMENT/bin/senescal plugin list"
    assert "gazette" not in shell.run(listing, UV_PROJECT_ENVIRONMENT=tmp_path / "opt")

    project = shutil.copytree(EXAMPLE, extra / EXAMPLE.name, ignore=LEFTOVERS) / "pyproject.toml"
    project.write_text(project.read_text().replace("dependencies = [", 'dependencies = ["iniconfig", ', 1))
    with (extra / "requirements.txt").open("a") as requirements:
        requirements.write(f"./{EXAMPLE.name}\n")
    shown = shell.run(
        f"{listing}\n$UV_PROJECT_ENVIRONMENT/bin/python -c 'import iniconfig'",
        UV_PROJECT_ENVIRONMENT=tmp_path / "opt",
        SENESCAL_GAZETTE__URL="http://127.0.0.1/",
    )
    assert "gazette" in shown
    assert "left out" not in shown
