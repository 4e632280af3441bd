"""The Lab: strategies played against every secret, in processes of their own."""
