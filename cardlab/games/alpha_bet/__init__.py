"""Alpha-Bet: will the next letter fall between these two?"""
