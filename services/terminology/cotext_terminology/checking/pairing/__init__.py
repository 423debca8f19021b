"""Which German term renders which occurrence of an Italian one."""
