"""The default topics: political issues, as American public speech names them."""

import re

from cotext.api.boundary import Topic

# An alias must mean its issue nearly always, so there is no bare "rights", "security" or "race".
_ISSUES = """
abortion: reproductive rights, reproductive freedom, right to life, Roe v. Wade
Afghanistan: Afghan, Taliban
agriculture: agricultural, farm, farmer, farming, rancher
arms control: disarmament, nonproliferation, test ban
artificial intelligence: AI, A.I.
banking: banks, Wall Street, financial system, financial crisis, Federal Reserve
border: border security, Border Patrol
budget: federal spending, government spending, appropriations
campaign finance: lobbyist, lobbying, dark money
child care: childcare, day care, daycare
children: child welfare, foster care, child abuse
China: Beijing
civil rights: equal rights, segregation, discrimination, affirmative action
climate change: global warming, climate crisis, greenhouse gas, carbon emissions, carbon pollution
communism: communist, Cold War
corruption: bribery, kickback
courts: Supreme Court, judiciary, federal judge
crime: criminal, violent crime, homicide
criminal justice: prison, incarceration, sentencing, death penalty, capital punishment
Cuba: Cuban, Havana
cybersecurity: cyberattack, cyber attack, cyber security, hacker
debt and deficit: national debt, federal debt, deficit, debt ceiling
defense: military, armed forces, troops, Pentagon, national security
democracy: democratic institutions, rule of law
disability: disabled, people with disabilities
disaster relief: hurricane, wildfire, flooding, earthquake, FEMA
drug abuse: illegal drugs, narcotics, opioid, fentanyl, heroin, cocaine, addiction, drug trafficking, marijuana
economy: economic growth, recession, economic recovery, gross domestic product, GDP
education: school, teacher, classroom, literacy
elections: voting rights, right to vote, ballot, voter
employment: job, unemployment, workforce, job training, layoff
energy: oil, natural gas, coal, electricity, gasoline, solar power, wind power, nuclear power
environment: environmental, pollution, clean air, clean water, conservation, wildlife
Europe: European Union, EU
foreign aid: foreign assistance, humanitarian aid, Peace Corps
foreign policy: diplomacy, foreign affairs
freedom of speech: free speech, free press, freedom of the press, First Amendment, censorship
guns: gun, firearm, gun control, gun violence, assault weapon, Second Amendment, mass shooting
health care: healthcare, health insurance, medical care, hospital, Affordable Care Act, Obamacare, uninsured
higher education: college, university, tuition, student loan, student debt
housing: mortgage, homeowner, homeownership, homelessness, homeless, foreclosure
human rights: genocide, torture, human trafficking
hunger: food stamps, malnutrition, famine, food insecurity
immigration: immigrant, migrant, refugee, asylum, deportation
inequality: income gap, wealth gap
inflation: cost of living, rising prices, interest rate
infrastructure: highway, roads and bridges, broadband, mass transit, railroad
Iran: Iranian, Tehran
Iraq: Iraqi, Baghdad
labor unions: labor union, trade union, collective bargaining, organized labor
LGBT rights: LGBT, LGBTQ, gay, lesbian, transgender, same-sex marriage, marriage equality
manufacturing: factory, manufacturer, supply chain
Medicare and Medicaid: Medicare, Medicaid
mental health: mental illness, suicide
Middle East: Israel, Israeli, Palestinian, Gaza, Syria, Lebanon
middle class: working families, working class
NATO: Atlantic alliance
North Korea: North Korean, Pyongyang
nuclear weapons: nuclear weapon, nuclear arms, warhead, ballistic missile, weapons of mass destruction
pandemic: epidemic, COVID, COVID-19, coronavirus, vaccine, vaccination, HIV, AIDS, Ebola
policing: police, law enforcement
poverty: the poor, low-income, welfare
prescription drugs: prescription drug, drug prices, insulin
privacy: surveillance, data protection
racism: racial, racist, white supremacy, hate crime, antisemitism, anti-Semitism
regulation: deregulation, red tape, antitrust
religious freedom: religious liberty, freedom of religion, school prayer
Russia: Russian, Soviet, Kremlin, Moscow
science and technology: scientific research, medical research, technology, innovation, Internet, social media
small business: entrepreneur, startup
Social Security: pension, retirement, retiree, senior citizen
space exploration: space program, outer space, NASA, astronaut
taxes: tax, taxation, taxpayer, tax cut, tax reform, IRS
terrorism: terrorist, al Qaeda, al Qaida, ISIS, ISIL, homeland security
trade: tariff, exports, imports, NAFTA
Ukraine: Ukrainian, Kyiv
United Nations: UN, U.N., Security Council
veterans: veteran, GI Bill
Vietnam: Vietnamese, Hanoi
wages: minimum wage, paycheck, paid leave
women's rights: equal pay, gender equality, domestic violence, violence against women
"""


def _topic(line: str) -> Topic:
    name, aliases = line.split(": ")
    return Topic(name, tuple(aliases.split(", ")))


POLITICAL_ISSUES = [_topic(line) for line in _ISSUES.strip().splitlines()]

# Only where one entity stands for the whole issue.
_ENTITIES = """
abortion Q8452, Afghanistan Q889, agriculture Q11451, arms control Q364056, banking Q806718, border Q133346
China Q148, civil rights Q25447176, climate change Q125928, corruption Q10858400, crime Q12754227, defense Q8473
democracy Q7174, disability Q12131, drug abuse Q3184856, education Q8434, energy Q11379, foreign aid Q2827815
foreign policy Q181648, guns Q1328508, health care Q31207, human rights Q8458, inequality Q5431887, inflation Q35865
infrastructure Q121359, Iran Q794, middle class Q241588, NATO Q7184, pandemic Q12184, poverty Q10294
Social Security Q2483208, taxes Q8161, terrorism Q7283, trade Q601401, Ukraine Q212, United Nations Q1065
veterans Q193891
"""
WIKIDATA_ENTITIES = dict(re.findall(r"(\w[\w ]*) (Q\d+)", _ENTITIES))
