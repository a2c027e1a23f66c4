# Add these lines to a hub's own jupyterhub_config.py, which defines c.
# ruff: noqa: F821

# Each learner gets their own folder, brought up to date whenever their server starts.
COPY_THEN_START = (
    'classifier-course copy "$HOME/course"; exec jupyterhub-singleuser "$@"'
)
c.Spawner.cmd = ["sh", "-c", COPY_THEN_START, "sh"]
c.Spawner.default_url = "/lab/tree/course/chapters/01-accuracy.ipynb"
# A whole class may log in at once, and then fit models at once.
c.Spawner.http_timeout = 180
c.Spawner.environment = {"OMP_NUM_THREADS": "1"}
