# Add these lines to a hub's own jupyterhub_config.py, which defines c.
# ruff: noqa: F821

# Each learner gets a folder, brought up to date whenever their server starts.
# Kernels that start together on one machine can pick the same port, and then one
# dies. So they talk through files, whose paths must be short.
START = """
classifier-course copy "$HOME/course"
export JUPYTER_RUNTIME_DIR="$HOME/.run"
exec jupyterhub-singleuser --KernelManager.transport=ipc "$@"
"""
c.Spawner.cmd = ["sh", "-c", START, "sh"]
c.Spawner.default_url = "/lab/tree/course/chapters/01-accuracy.ipynb"
# A whole class may log in at once, and then fit models at once.
c.Spawner.http_timeout = 180
c.Spawner.environment = {"OMP_NUM_THREADS": "1"}
