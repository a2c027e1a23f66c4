// The reader's answers, kept in this browser alone.
// Each exercise has its own entry, so two tabs never overwrite each other's work.
const answers = {
  prefix: "evaluating-classifiers:v1:",

  // Returns { code, passed }, or null if nothing usable is kept.
  // passed is the code that last passed the check, or null.
  get(name) {
    try {
      const { code, passed } = JSON.parse(localStorage.getItem(this.prefix + name));
      return typeof code === "string" ? { code, passed: passed ?? null } : null;
    } catch {
      return null;
    }
  },

  // Null forgets the answer. Returns false if storage is forbidden or full.
  set(name, answer) {
    try {
      if (answer) localStorage.setItem(this.prefix + name, JSON.stringify(answer));
      else localStorage.removeItem(this.prefix + name);
    } catch {
      return false;
    }
    dispatchEvent(new Event("answers-changed"));
    return true;
  },

  // Calls back now, and after any change: here, in another tab, or while we were away.
  watch(callback) {
    for (const event of ["answers-changed", "storage", "pageshow"]) {
      addEventListener(event, callback);
    }
    callback();
  },
};
