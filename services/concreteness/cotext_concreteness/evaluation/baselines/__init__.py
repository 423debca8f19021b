"""The other systems of CONcreTEXT (Gregori et al. 2020), each written from its description in the task's overview."""
