"""The engines that run slices, behind one interface.

`start_engine` prepares a slice, `Engine.run` returns its outcome and evidence, and `judge` turns
the evidence into a status. The portfolio and the tuner both use these three steps.
"""
